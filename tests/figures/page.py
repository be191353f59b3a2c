"""Figures on a bare page, run by their browser module with no kernel."""

import json

from linreg_helpers.live.figure import LiveFigure
from linreg_helpers.widgets.display import module_source

RUN = """async ([source, values]) => {
    const events = new EventTarget();
    const model = {
        standalone: true,
        get: (name) => values[name],
        set(name, value) {
            if (values[name] === value) return;
            values[name] = value;
            events.dispatchEvent(new Event(`change:${name}`));
        },
        on: (event, listener) => events.addEventListener(event, listener),
        save_changes() {},
    };
    const { default: widget } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    widget.initialize({ model });
    widget.render({ model, el: document.querySelector("main") });
    window.model = model;
}"""


def show(page, figure):
    """Returns the figure's element. Text above and below it leaves the page room to scroll."""
    page.set_content(
        '<!doctype html><meta name="viewport" content="width=device-width">'
        f"<style>{figure.stylesheet()}</style>"
        '<p>Before.</p><main></main><p style="height: 200vh">After.</p>'
    )
    page.evaluate(RUN, [module_source(LiveFigure.module), json.loads(json.dumps(figure.model()))])
    return page.locator(".linreg-figure")


def value(page, name):
    return page.evaluate("(name) => model.get(`value_${name}`)", name)
