"""The background jobs as Celery tasks, each with a queue and a place in beat's schedule."""

from kombu import Queue

from games.jobs import routines
from games.services.background.wakeups import Job
from madn_server.celery import app

app.conf.task_queues = [Queue(job.value, routing_key=job.value) for job in Job]

for job, routine in routines().items():
    task = app.task(name=job.value, queue=job.value)(routine.run)
    app.add_periodic_task(routine.every_seconds, task.s(), expires=routine.every_seconds)
