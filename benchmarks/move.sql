-- What a move must do in the database and no more, for pgbench: no player, no rules, no answer.
\set n random(0, :games - 1)
\set ends_turn random(1, 3)
BEGIN;
SELECT version + 1 AS next, snapshot FROM games_game WHERE id = 'game' || :n FOR NO KEY UPDATE \gset
INSERT INTO games_logentry (game_id, number, turn, seat_id, action, card, via, at, request_digest)
VALUES ('game' || :n, :next, 1, 1000000 + 2 * :n, 'draw', 'R1', 'api', now(), md5('draw'));
UPDATE games_game SET version = :next, snapshot = :snapshot WHERE id = 'game' || :n;
\if :ends_turn = 1
INSERT INTO games_event (kind, recipient_id, game_id, seat_id, turn, data, created_at)
VALUES ('turn', 1000000 + 2 * :n, 'game' || :n, 1000000 + 2 * :n, 1, '{}', now())
RETURNING id AS event \gset
INSERT INTO games_delivery
    (event_id, channel, key, address, fate, detail, due_at, failures, unconfirmed, fault)
VALUES (:event, 'mail', left(md5(random()::text), 26), '', 'queued', '', now(), 0, 0, '');
\endif
COMMIT;
