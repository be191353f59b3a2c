"""Shows a saved notebook's still pictures once the kernel behind its widgets has gone."""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from ..live.display import WIDGET_TYPE

STATE_TYPE = "application/vnd.jupyter.widget-state+json"


def drop_dead_views(notebook: Any) -> None:
    """Remove each pointer to a widget that the notebook does not itself hold.

    With no kernel, JupyterLab would show "model not found" in place of the output's other forms.
    """
    stored = notebook.metadata.get("widgets", {}).get(STATE_TYPE, {}).get("state", {})
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            forms = output.get("data", {})
            if WIDGET_TYPE in forms and forms[WIDGET_TYPE].get("model_id") not in stored:
                del forms[WIDGET_TYPE]


class LessonFiles(AsyncLargeFileManager):
    """Jupyter's own file service. It changes what the browser is sent, and never the file."""

    async def get(self, path: str, *args: Any, **kwargs: Any) -> Any:
        model = await super().get(path, *args, **kwargs)
        if model["type"] == "notebook" and model["content"]:
            server: Any = self.parent
            if not await server.session_manager.session_exists(model["path"]):
                drop_dead_views(model["content"])
        return model
