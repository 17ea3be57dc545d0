"""The peer: SQLite's FTS5. Usage: fts5.py DATABASE (add CSV... | search LIMIT WORD...)"""

import csv
import json
import sqlite3
import sys


def add(database: sqlite3.Connection, paths: list[str]) -> None:
    database.execute(
        "CREATE VIRTUAL TABLE IF NOT EXISTS articles USING fts5(url UNINDEXED, date UNINDEXED, outlet UNINDEXED, title, text)"
    )
    for path in paths:
        with open(path, newline="", encoding="utf-8") as file:
            rows = csv.reader(file)
            next(rows)
            database.executemany("INSERT INTO articles VALUES (?, ?, ?, ?, ?)", rows)
    database.commit()


def search(database: sqlite3.Connection, limit: int, words: list[str]) -> None:
    query = "SELECT url, title, snippet(articles, 4, '', '', '', 64) FROM articles WHERE articles MATCH ? ORDER BY rank LIMIT ?"
    for url, title, passage in database.execute(query, (" ".join(words), limit)):
        print(json.dumps({"url": url, "title": title, "passage": passage}))


def main() -> None:
    path, verb, *rest = sys.argv[1:]
    database = sqlite3.connect(path)
    if verb == "add":
        add(database, rest)
    else:
        search(database, int(rest[0]), rest[1:])


if __name__ == "__main__":
    main()
