"""Write the recovery file when the system or the terminal ends the program."""

import signal
import socket
from types import FrameType

from PySide6.QtCore import QObject, QSocketNotifier
from PySide6.QtGui import QGuiApplication

from gauss_desktop.ui.filing.recovery import Recovery

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # No system has all four.


class Shutdown(QObject):
    """Takes over the process's signals, so is for the main thread of the application alone."""

    def __init__(self, app: QGuiApplication, recovery: Recovery) -> None:
        super().__init__(recovery)
        self._recovery = recovery
        app.commitDataRequest.connect(self._log_out)
        # Python runs handlers only between its own instructions, so a signal must wake Qt's loop.
        self._receiver, self._sender = socket.socketpair()
        self._sender.setblocking(False)
        signal.set_wakeup_fd(self._sender.fileno())
        notifier = QSocketNotifier(self._receiver.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(lambda: self._receiver.recv(1))
        for name in _SIGNALS:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
                signal.signal(number, self._end)

    def _log_out(self) -> None:
        self._recovery.window.finish_editing()
        self._recovery.store_now()

    def _end(self, number: int, _: FrameType | None) -> None:
        signal.signal(number, signal.SIG_DFL)
        try:
            self._recovery.store_now()
        finally:
            signal.raise_signal(number)
