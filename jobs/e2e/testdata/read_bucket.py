"""Prints, as JSON, the rows of each market in a Hive-partitioned folder of a bucket, and copies the whole prefix to a folder."""

import collections
import json
import os
import sys

import pyarrow.dataset
import pyarrow.fs


def main(endpoint: str, prefix: str, table: str, copy: str) -> None:
    bucket = pyarrow.fs.S3FileSystem(
        endpoint_override=endpoint,
        region="us-east-1",
        access_key=os.environ["PLACEGATE_S3_ACCESS_KEY"],
        secret_key=os.environ["PLACEGATE_S3_SECRET_KEY"],
    )
    rows = pyarrow.dataset.dataset(f"{prefix}/tables/{table}", filesystem=bucket, partitioning="hive").to_table()
    print(json.dumps(collections.Counter(rows["market"].to_pylist())))
    for found in bucket.get_file_info(pyarrow.fs.FileSelector(prefix, recursive=True)):
        if found.is_file:
            path = os.path.join(copy, os.path.relpath(found.path, prefix))
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with bucket.open_input_stream(found.path) as source, open(path, "wb") as target:
                target.write(source.read())


if __name__ == "__main__":
    main(*sys.argv[1:])
