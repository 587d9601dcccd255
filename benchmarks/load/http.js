import http from "node:http";

// `fetch` takes several times the CPU, which the server under test would then lack.
const agent = new http.Agent({ keepAlive: true });

/** Closes all connections, which may have been made before every web process was listening. */
export const hangUp = () => agent.destroy();

/** POSTs `data`, or GETs if there is none. Any refusal ends the run. */
export function call(url, data, headers = {}) {
  const options = {
    agent,
    method: data ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...headers },
  };
  return new Promise((resolve, reject) => {
    const request = http.request(url, options, (response) => {
      let body = "";
      response.setEncoding("utf8");
      response.on("data", (chunk) => (body += chunk));
      response.on("end", () => {
        if (response.statusCode < 300) resolve(JSON.parse(body));
        else reject(new Error(`${url}: ${response.statusCode} ${body}`));
      });
    });
    request.on("error", reject);
    request.end(data && JSON.stringify(data));
  });
}
