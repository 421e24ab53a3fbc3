import gc
import weakref

from kibitz.ui import gc_tuning


class Cycle:
    def __init__(self):
        self.itself = self


def test_during_play_old_garbage_is_freed_in_a_quiet_frame_and_not_before(app):
    usual = gc.get_threshold()
    gc_tuning.play_begins()
    try:
        cycle = Cycle()
        gone = weakref.ref(cycle)
        gc.collect(1)
        del cycle
        for _busy in range(5):
            gc.collect(1)
            app.step(0.15)
        assert gone() is not None
        app.step(0.15)
        app.step(0.15)
        assert gone() is None
    finally:
        gc_tuning.play_ends()
        gc.set_threshold(*usual)
