"""A lecturer's own form function as source text, so that it can run in the Python of a web page."""

import ast
import dis
import linecache
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from importlib import import_module
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from ..errors import InputError
from ..formula import Node
from ..language import tr

IN_A_PAGE = {"linreg_helpers", "mpmath", "numpy", "sympy", *sys.stdlib_module_names}


@dataclass(frozen=True)
class Imported:
    module: str
    path: list[str]  # the attributes that lead from the module to the object


@dataclass(frozen=True)
class Helper:
    place: int  # among the functions of an OwnForm


@dataclass(frozen=True)
class FunctionText:
    code: str
    uses: dict[str, Any]  # what each name from outside the function stands for
    defaults: list[Any]
    keywords: dict[str, Any]


@dataclass(frozen=True)
class OwnForm:
    """The form is the first of `functions`. The others are the lecturer's helpers."""

    name: str
    functions: list[FunctionText]

    def __call__(self, line: Node) -> str | None:
        return self._form(line)

    @cached_property
    def _form(self) -> Callable[[Node], str | None]:
        made = [FunctionType(_code_of(text.code), {}) for text in self.functions]

        def found(value: Any) -> Any:
            if isinstance(value, Imported):
                return reduce(getattr, value.path, import_module(value.module))
            return made[value.place] if isinstance(value, Helper) else value

        for function, text in zip(made, self.functions, strict=True):
            function.__globals__.update({name: found(used) for name, used in text.uses.items()})
            function.__defaults__ = tuple(map(found, text.defaults))
            function.__kwdefaults__ = {name: found(used) for name, used in text.keywords.items()}
        return made[0]


def cannot_travel(what: str) -> InputError:
    return InputError(
        tr(
            "This exercise's form function uses {what}, which cannot be taken into a web page. "
            "Write it with plain functions and values, or have it answered in JupyterLab.",
            what=what,
        )
    )


def own_form(form: FunctionType) -> OwnForm:
    functions, texts = [form], []

    def named(value: Any) -> Any:
        if isinstance(value, ModuleType) and value.__name__.split(".")[0] in IN_A_PAGE:
            return Imported(value.__name__, [])
        if imported := _imported(value):
            return imported
        if not isinstance(value, FunctionType):
            return value
        if value not in functions:
            functions.append(value)
        return Helper(functions.index(value))

    for function in functions:  # which grows
        code = function.__code__
        if state := vars(function).keys() - {"__wrapped__"}:
            raise cannot_travel(f"“{function.__name__}.{min(state)}”")
        uses = {name: function.__globals__[name] for name in _globals(code, function.__globals__)}
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            uses[name] = cell.cell_contents
        texts.append(
            FunctionText(
                _text_of(code),
                {name: named(value) for name, value in uses.items()},
                [named(value) for value in function.__defaults__ or ()],
                {name: named(value) for name, value in (function.__kwdefaults__ or {}).items()},
            )
        )
    return OwnForm(form.__name__, texts)


def _imported(value: Any) -> Imported | None:
    module, name = str(getattr(value, "__module__", "")), getattr(value, "__qualname__", "<")
    if module.split(".")[0] not in IN_A_PAGE or "<" in name or isinstance(value, MethodType):
        return None
    return Imported(module, name.split("."))


def _globals(code: CodeType, known: dict[str, Any]) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL" and step.argval in known:
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _globals(step.argval, known)


def _text_of(code: CodeType) -> str:
    """The innermost def or lambda whose body holds the code's first step: a line may have two."""
    places = (step.positions for step in dis.get_instructions(code) if step.positions)
    first = next(at for at in places if at.col_offset and at.lineno)
    found = None
    for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            body = node.body if isinstance(node.body, list) else [node.body]
            start = body[0].lineno, body[0].col_offset
            end = body[-1].end_lineno, body[-1].end_col_offset
            is_named_so = getattr(node, "name", "<lambda>") == code.co_name
            if is_named_so and start <= (first.lineno, first.col_offset) < end:
                found = node
    if found is None:
        raise cannot_travel(tr("code whose text is not at hand"))
    if any(isinstance(node, ast.Nonlocal) for node in ast.walk(found)):
        raise cannot_travel("“nonlocal”")
    return ast.unparse(found)


def _code_of(source: str) -> CodeType:
    """The function's code alone. Its decorators, defaults and annotations are not run again."""
    parts = compile(source, "<form>", "exec").co_consts
    return [part for part in parts if isinstance(part, CodeType)][-1]
