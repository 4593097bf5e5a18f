"""The terms of a model, as plain data: a column, a function of one, or a product."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

from gauss_desktop.data.transforms import Transform


@dataclass(frozen=True, slots=True)
class _OfOneColumn:
    column: str

    @property
    def name(self) -> str:
        """The term as it is spelled."""
        return self.column

    @property
    def columns(self) -> tuple[str, ...]:
        """The raw columns that the term reads."""
        return (self.column,)


@dataclass(frozen=True, slots=True)
class Numeric(_OfOneColumn):
    """A column of numbers, as it is."""


@dataclass(frozen=True, slots=True)
class Dummies(_OfOneColumn):
    """A feature of zeros and ones for each level of a category but the first."""

    levels: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Words(_OfOneColumn):
    """A column of messages. It is then the recipe's only term."""


@dataclass(frozen=True, slots=True)
class Transformed(_OfOneColumn):
    """A function of a column of numbers: log(x), sqrt(x) or x^p."""

    transform: Transform

    @property
    def name(self) -> str:
        return self.transform.name(self.column)


Factor: TypeAlias = Numeric | Dummies | Transformed
# A term that is a column as it stands.
RawTerm: TypeAlias = Numeric | Dummies | Words


@dataclass(frozen=True, slots=True)
class Product:
    """a:b, with a feature for each way of taking one feature from every factor."""

    factors: tuple[Factor, ...]

    @property
    def name(self) -> str:
        return ":".join(factor.name for factor in self.factors)

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(factor.column for factor in self.factors))


Term: TypeAlias = RawTerm | Transformed | Product


def factors_of(term: Term) -> tuple[Factor | Words, ...]:
    """A product's factors. Any other term is its own only factor."""
    return term.factors if isinstance(term, Product) else (term,)


def contains(term: Term, other: Term) -> bool:
    """Whether `term` is `other` times something, as Type II tests ask. x^2 does not contain x."""
    own = factors_of(term)
    return len(own) > len(factors_of(other)) and set(factors_of(other)) <= set(own)


def same_term(term: Term, other: Term) -> bool:
    """Whether two terms differ at most in the order of their factors."""
    own = factors_of(term)
    theirs = factors_of(other)
    return len(own) == len(theirs) and all(own.count(f) == theirs.count(f) for f in own)


def is_derived(term: Term) -> bool:
    return isinstance(term, Transformed | Product)


def renamed(term: Term, rename: Callable[[str], str]) -> Term:
    """The term, with each of its columns under the name that `rename` gives it."""
    if isinstance(term, Product):
        return Product(tuple(replace(f, column=rename(f.column)) for f in term.factors))
    return replace(term, column=rename(term.column))
