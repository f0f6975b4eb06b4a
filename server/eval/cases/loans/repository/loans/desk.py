from datetime import timedelta


def lend(book, member, today):
    book.borrower = member
    book.due = today + timedelta(days=21)


def days_late(book, today):
    return max(0, (today - book.due).days)
