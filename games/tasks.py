"""The background jobs as Celery tasks, each with a queue and a place in beat's schedule."""

from celery import current_app as app
from kombu import Queue

from games.jobs import periodic_jobs
from games.services.background import Job

app.conf.task_queues = [Queue(job.value, routing_key=job.value) for job in Job]

for job, periodic in periodic_jobs().items():
    task = app.task(name=job.value, queue=job.value)(periodic.run)
    app.add_periodic_task(periodic.every_seconds, task.s(), expires=periodic.every_seconds)
