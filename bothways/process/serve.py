"""A worker's main loop: take a job from the driver, run it, and say how it ended.

A job is a function and its arguments, which come pickled. It may send messages of its own, and then
comes one that says how it ended.
"""

import _thread
import ctypes
import faulthandler
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from functools import partial
from typing import Any, BinaryIO

from bothways.core.errors import BadInput, Unloadable
from bothways.core.tracebacks import whereabouts
from bothways.process.endings import ending
from bothways.process.messages import Message, Refused, Returned, Send, Timing, Whereabouts
from bothways.process.printing import discard_prints
from bothways.process.wire import frame

WHERE = "where"  # not a job, but a request for the traceback of the one that is running
STOP = "stop"  # nor is this: it asks the running job to end, which is quicker than a new worker
GO = "go"  # nor this: the driver has read the clock, so the next phase of a strict job may begin
_PR_SET_PDEATHSIG = 1


def serve() -> None:
    requests, replies = _take_over_standard_streams()
    if sys.platform == "linux":  # this works even while a solver holds the interpreter lock
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    faulthandler.enable(all_threads=False)
    sys.setrecursionlimit(4000)
    sys.argv = sys.argv[:1]
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
    lock, go = threading.Lock(), threading.Semaphore(0)

    running: object = None  # stands for the job in hand

    def send(message: Message, job: object = None, strict: bool = False) -> None:
        """What a stopped job's thread still has to say must not pass for the next job's words."""
        data = frame(message)
        with lock:
            if job in (None, running):
                replies.write(data)
                replies.flush()
        if strict and isinstance(message, Timing):
            go.acquire()

    def stop(*_: object) -> None:
        nonlocal running
        if running and not lock.locked():  # half a message would garble the pipe
            running = None
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, stop)
    threading.Thread(target=_listen, args=(requests, jobs, send, go), daemon=True).start()
    while True:
        request = jobs.get()
        try:
            job, arguments, strict = pickle.loads(request)
            try:
                running = object()
                result = job(partial(send, job=running, strict=strict), *arguments)
            finally:
                running = None
            send(Returned(result))
        except BadInput as error:
            send(Refused(str(error), error.details, isinstance(error, Unloadable)))
        except BaseException as error:  # a solver's sys.exit() must not end the worker
            send(ending(error))


def _take_over_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keep the pipes for ourselves. A solver reads nothing, and its prints go to stderr."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    discard_prints()
    return requests, replies


def _listen(
    requests: BinaryIO, jobs: queue.SimpleQueue[Any], send: Send, go: threading.Semaphore
) -> None:
    """Pass on the jobs. When the pipe closes the driver is gone, and so are we."""
    try:
        while True:
            if (request := pickle.load(requests)) == WHERE:
                frames = sys._current_frames()  # noqa: SLF001 (it is documented)
                busy = frames[threading.main_thread().ident or 0]
                send(Whereabouts(whereabouts(traceback.extract_stack(busy))))
            elif request == STOP:
                _thread.interrupt_main()
            elif request == GO:
                go.release()
            else:
                jobs.put(request)
    finally:
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(0)
