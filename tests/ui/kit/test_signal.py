from ui.kit.signal import Signal


def test_a_listener_that_an_earlier_one_has_disconnected_is_not_called():
    signal, heard, stops = Signal(), [], []
    signal.connect(lambda: stops[0]())
    stops.append(signal.connect(lambda: heard.append("closed view")))
    signal.connect(lambda: heard.append("open view"))
    signal.emit()
    assert heard == ["open view"]
