"""Each screen at 80×24. After a change, look at the report, then pass --snapshot-update."""

import pytest

from tests.support import tour


@pytest.mark.parametrize("stop", tour.STOPS)
def test_screen(snap_compare, store, stop, tmp_path, monkeypatch):
    async def walk(pilot):
        with monkeypatch.context() as patch:
            patch.chdir(tmp_path)
            await tour.walk_to(stop, pilot)
        for field in pilot.app.screen.query("TextArea"):
            field.cursor_blink = False

    assert snap_compare(tour.app_for(stop, store), terminal_size=(80, 24), run_before=walk)
