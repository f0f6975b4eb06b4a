from dataclasses import dataclass
from datetime import date


@dataclass
class Member:
    email: str
    fines: int = 0


@dataclass
class Book:
    title: str
    borrower: Member | None = None
    due: date | None = None
