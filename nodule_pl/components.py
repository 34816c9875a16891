"""Objects that a config names with `_target_`: networks, losses, label sources and the like."""

import inspect
import logging
import sysconfig
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from hydra.errors import InstantiationException
from hydra.utils import get_object, instantiate
from pydantic import AfterValidator, BeforeValidator, ValidationError

from nodule_pl.errors import InputError
from nodule_pl.storage import file_digest

TARGET = "_target_"


def _has_target(component: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(component.get(TARGET), str):
        raise ValueError(f"give it a {TARGET}, such as my_module.MyClass")
    return component


Component = Annotated[dict[str, Any], AfterValidator(_has_target)]


def _by_name(given: Any) -> Any:
    """One component alone takes its target's name."""
    if isinstance(given, dict) and isinstance(given.get(TARGET), str):
        return {given[TARGET].rpartition(".")[2]: given}
    return given or {}


Components = Annotated[dict[str, Component], BeforeValidator(_by_name)]


def build(component: Mapping[str, Any], **offered: Any) -> Any:
    """The target gets those of `offered` that it names, unless the config has set them."""
    name = component[TARGET]
    accepted = parameters_of(locate(name)) - component.keys()
    try:
        extra = {key: value for key, value in offered.items() if key in accepted}
        return instantiate(dict(component), _convert_="all", **extra)
    except InstantiationException as error:
        raise InputError(f"{name} cannot be built: {_reason(error.__cause__ or error)}") from error


def locate(name: str) -> Any:
    log = logging.getLogger("hydra.utils")  # It would repeat the error.
    was_disabled, log.disabled = log.disabled, True
    try:
        return get_object(name)
    except (ImportError, ValueError) as error:
        if name.startswith("lightning.pytorch"):
            raise InputError(f"{name} cannot be imported. Name it in pytorch_lightning.") from error
        raise InputError(
            f"{name} cannot be imported ({error.__cause__ or error}). Run from the folder that "
            "holds its module, or add that folder to PYTHONPATH."
        ) from error
    finally:
        log.disabled = was_disabled


def parameters_of(function: Callable[..., Any]) -> set[str]:
    """With those of the base classes, where a class passes on what it does not name."""
    names: set[str] = set()
    for owner in function.__mro__[:-1] if inspect.isclass(function) else [function]:
        parameters = inspect.signature(owner).parameters.values()
        names |= {parameter.name for parameter in parameters}
        if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
            break
    return names


def targets_in(value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        if TARGET in value:
            yield str(value[TARGET])
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from targets_in(item)


def own_code_digests(value: object) -> list[str]:
    """Of each file outside any installed library that defines a target, so that an edit counts."""
    libraries = [sysconfig.get_path(name) for name in ("purelib", "platlib", "stdlib")]
    libraries.append(str(Path(__file__).parent))
    modules = (inspect.getmodule(locate(name)) for name in targets_in(value))
    files = (Path(getattr(module, "__file__", None) or "") for module in modules)
    return [
        file_digest(file)
        for file in files
        if file.is_file() and not any(map(file.is_relative_to, libraries))
    ]


def untrusted_code(model_file: Path, name: str) -> InputError:
    return InputError(
        f"{model_file} needs the code {name}, which loading would import and run. "
        "If you trust where the model came from, set trust_code=true."
    )


def _reason(error: BaseException) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    return "; ".join(f"{'.'.join(map(str, f['loc']))}: {f['msg']}" for f in error.errors())
