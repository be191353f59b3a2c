"""Start JupyterLab for the course. What is set here is a default: the user's own settings win."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import zmq
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.kernelmanager import MappingKernelManager
from jupyter_server.utils import url_path_join
from jupyterlab.labapp import LabApp
from traitlets.config import Config

from ..language import tr
from .reopening import LessonFiles, trust

ASSETS = Path(__file__).parents[1] / "assets"


class CourseServer(ServerApp):
    """Jupyter's server, with the course's style and a short greeting."""

    def init_configurables(self) -> None:
        # Where the server can encrypt, each kernel warns if it talks to it in plain text.
        if zmq.has("curve") and hasattr(MappingKernelManager, "transport_encryption"):
            self.config.MappingKernelManager.setdefault("transport_encryption", "auto")
        super().init_configurables()

    def init_webapp(self) -> None:
        """The page loads one custom.css. So serve one that has our rules, and then the user's."""
        super().init_webapp()
        for name, default in (("custom_css", True), ("log_level", self.log_level)):
            setattr(self.starter_app, name, self.config.LabApp.get(name, default))
        folders = self.web_app.settings["static_custom_path"]
        sheets = [Path(folder, "custom.css") for folder in folders]
        own = next((sheet.read_bytes() for sheet in sheets if sheet.is_file()), b"")
        self._style = TemporaryDirectory()
        Path(self._style.name, "custom.css").write_bytes(b'@import "course.css";\n' + own)
        self.web_app.settings["static_custom_path"] = [self._style.name, *folders, str(ASSETS)]

    def start_app(self) -> None:
        address = url_path_join(self.connection_url, self.default_url.removeprefix(self.base_url))
        if self.identity_provider.token_generated:  # a token that the user chose stays unprinted
            address += f"?token={self.identity_provider.token}"
            self.identity_provider.token_generated = False  # or Jupyter prints it twice more
        super().start_app()
        if not isinstance(self.contents_manager, LessonFiles):
            self.log.warning(
                "Your contents_manager_class does not derive from %s.LessonFiles, so scripts that "
                "are stored in other people's notebooks will run when you open them.",
                LessonFiles.__module__,
            )
        greeting = tr(
            "JupyterLab is running at {address}\n"
            "Keep this window open. To stop, press Ctrl-C twice.",
            address=address,
        )
        self.io_loop.add_callback(print, greeting, flush=True)  # once the port is open


def launch(folder: Path, lesson: Path, shipped: Iterable[Path], options: Sequence[str]) -> None:
    """Serve `folder`, and open `lesson`. `options` are JupyterLab's own."""
    trust(shipped)
    logging.getLogger("tornado.general").setLevel("ERROR")  # it warns of Jupyter's own ping times
    LabApp.serverapp_class = CourseServer
    # `config` gives way only to `options`, and the other arguments to configuration files too.
    LabApp.initialize_server(
        list(options),
        config=Config(
            ServerApp={"root_dir": str(folder.resolve())},
            LabApp={"default_url": "/lab/tree/" + quote(lesson.relative_to(folder).as_posix())},
        ),
        contents_manager_class=LessonFiles,
        allow_root=True,  # in a container, root is often the only user
        log_level="WARN",
    ).start()
