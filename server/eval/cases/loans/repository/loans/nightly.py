"""Run each night."""
from loans.desk import days_late


def charge_fines(books, today):
    for book in books:
        if book.borrower and days_late(book, today) > 0:
            book.borrower.fines += 10
