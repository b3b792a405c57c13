"""Copies a student's program, so that running it changes none of their variables or caches."""

import functools
import os
import random
import sysconfig
from abc import ABCMeta
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from copy import copy
from pathlib import Path
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any, NamedTuple

from gamesearch.position import Position

_LIBRARIES = (
    *{sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")},
    f"{Path(__file__).parents[2]}{os.sep}",
    "<frozen",
)
_CACHED = type(functools.cache(abs))
_SAME = (int, float, str, bool, type(None))
_LARGEST = 500


class Rewritten(NamedTuple):
    """What takes the place of a function's code, and of those defaults that change."""

    code: CodeType
    defaults: Mapping[str, Any]


class Copier:
    """Makes one copy. Functions that shared globals share the copy of them.

    `names` take the place of globals, and `rewritten` of the code of functions.
    """

    def __init__(
        self,
        home: str,
        names: Mapping[str, Any] | None = None,
        rewritten: Mapping[CodeType, Rewritten] | None = None,
        own_classes: Container[type] = (),
    ) -> None:
        self._own_classes = own_classes  # known already, which saves time
        self.home, self.names, self.rewritten = home, names or {}, rewritten or {}
        self.functions: list[FunctionType] = []
        self.classes: list[type] = []
        self._made: dict[int, Any] = {}

    def is_own(self, function: FunctionType) -> bool:
        """Whether it is in the file of the function that was handed over, or in no library."""
        file = function.__code__.co_filename
        return file == self.home or not file.startswith(_LIBRARIES)

    def copy(self, value: Any) -> Any:
        if type(value) in _SAME:
            return value
        if id(value) not in self._made:
            self._made[id(value)] = self._new(value)
        return self._made[id(value)]

    def _new(self, value: Any) -> Any:
        kind = type(value)
        if value is random:  # Seeded, so that a verdict is the same each time.
            dice = random.Random(0)
            vars(dice).update(Random=random.Random, SystemRandom=random.SystemRandom)
            return dice
        if type(getattr(value, "__self__", None)) is random.Random and callable(value):
            return getattr(self.copy(random), value.__name__)
        if kind is FunctionType:
            if self.is_own(value):
                return self._function(value)
            return rewrapped(value, self.copy(value.__wrapped__)) if is_wrapper(value) else value
        if kind is _CACHED:
            inner = self.copy(value.__wrapped__)  # which may refer to this, and so copy it
            cached = functools.lru_cache(**value.cache_parameters())
            return self._made.get(id(value)) or cached(inner)
        if kind is functools.partial:
            return kind(self.copy(value.func), *self.copy(value.args), **self.copy(value.keywords))
        if kind is MethodType:
            return kind(self.copy(value.__func__), self.copy(value.__self__))
        if kind in (staticmethod, classmethod):
            return kind(self.copy(value.__func__))
        if kind is property:
            return kind(*map(self.copy, (value.fget, value.fset, value.fdel)))
        if kind is tuple:
            return tuple(map(self.copy, value)) if len(value) <= _LARGEST else value
        if issubclass(kind, dict | list | set):
            return self._container(value)
        if issubclass(kind, type):
            return self._class(value) if self.is_own_class(value) else value
        return self._instance(value) if self.is_own_class(kind) else value

    def _function(self, old: FunctionType) -> FunctionType:
        code, defaults = self.rewritten.get(old.__code__) or (old.__code__, {})
        if id(old.__globals__) not in self._made:
            self._made[id(old.__globals__)] = {**old.__globals__, **self.names}
        namespace = self._made[id(old.__globals__)]
        cells = dict(zip(old.__code__.co_freevars, old.__closure__ or (), strict=True))
        empty = [name for name in code.co_freevars if id(cells[name]) not in self._made]
        closure = [self._made.setdefault(id(cells[name]), CellType()) for name in code.co_freevars]
        new = self._made[id(old)] = FunctionType(code, namespace, old.__name__, None, (*closure,))
        self.functions.append(new)
        new.__qualname__, new.__defaults__ = old.__qualname__, self.copy(old.__defaults__)
        new.__kwdefaults__ = self.copy(old.__kwdefaults__)
        if defaults:
            new.__defaults__ = tuple(
                map(defaults.get, _with_defaults(old), new.__defaults__ or ()),
            )
        vars(new).update({name: self.copy(each) for name, each in vars(old).items()})
        for name in empty:
            with suppress(ValueError):  # The variable has no value yet.
                value = self.names[name] if name in self.names else cells[name].cell_contents
                self._made[id(cells[name])].cell_contents = self.copy(value)
        for name in names_in(code):
            if name in old.__globals__ and name not in self.names:
                namespace[name] = self.copy(old.__globals__[name])
        return new

    def _container(self, old: Any) -> Any:
        """A large table can only be a cache of some other game, and starts empty."""
        if len(old) > _LARGEST and type(old) in (dict, set):
            return type(old)()
        new = self._made[id(old)] = copy(old)
        if isinstance(old, dict | list) and len(old) <= _LARGEST:
            for key, item in old.items() if isinstance(old, dict) else enumerate(old):
                new[key] = self.copy(item)
        return new

    def is_own_class(self, kind: Any) -> bool:
        """A class of mere data, such as a dataclass with no methods of its own, is shared."""
        if type(kind) not in (type, ABCMeta) or "__slots__" in vars(kind):
            return False
        if kind in self._own_classes:
            return True
        methods = (getattr(each, "__func__", each) for each in vars(kind).values())
        codes = [m.__code__ for m in methods if type(m) is FunctionType and self.is_own(m)]
        is_written = any("__create_fn__" not in code.co_qualname for code in codes)
        inherits = any(map(self.is_own_class, kind.__bases__))
        return (is_written or inherits) and not issubclass(kind, Position | BaseException | tuple)

    def _class(self, old: type) -> type:
        bases = tuple(map(self.copy, old.__bases__))
        if id(old) in self._made:  # A base refers to it.
            return self._made[id(old)]  # type: ignore[no-any-return]
        parts = {k: v for k, v in vars(old).items() if k not in ("__dict__", "__weakref__")}
        new = self._made[id(old)] = type(old)(old.__name__, bases, parts)
        self.classes.append(new)
        for name, part in parts.items():
            if callable(part) or not name.startswith(("__", "_abc")):
                setattr(new, name, self.copy(part))
        return new

    def _instance(self, old: Any) -> Any:
        kind = self.copy(type(old))
        if id(old) not in self._made:
            try:
                new = self._made[id(old)] = object.__new__(kind)
            except TypeError:  # It is built on a type of Python's own.
                return old
            vars(new).update({name: self.copy(each) for name, each in vars(old).items()})
        return self._made[id(old)]


def _with_defaults(function: FunctionType) -> tuple[str, ...]:
    code = function.__code__
    return code.co_varnames[code.co_argcount - len(function.__defaults__ or ()) : code.co_argcount]


def is_wrapper(function: Any) -> bool:
    """Whether this is a decorator's function, which holds the one that it wraps."""
    if type(function) is not FunctionType or not hasattr(function, "__wrapped__"):
        return False
    return CellType(function.__wrapped__) in (function.__closure__ or ())


def rewrapped(wrapper: FunctionType, inner: Any) -> FunctionType:
    """The same decoration, around another function."""
    held = CellType(wrapper.__wrapped__)  # type: ignore[attr-defined]
    cells = tuple(CellType(inner) if cell == held else cell for cell in wrapper.__closure__ or ())
    new = FunctionType(wrapper.__code__, wrapper.__globals__, None, wrapper.__defaults__, cells)
    new.__kwdefaults__ = wrapper.__kwdefaults__
    functools.update_wrapper(new, inner, updated=())
    return new


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of all the functions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


@functools.lru_cache(256)
def names_in(code: CodeType) -> tuple[str, ...]:
    """The globals and attributes that it mentions."""
    return tuple(dict.fromkeys(name for each in codes_in(code) for name in each.co_names))
