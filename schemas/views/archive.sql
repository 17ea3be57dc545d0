CREATE OR REPLACE VIEW archive AS
SELECT * FROM documents
UNION ALL BY NAME
SELECT stored.* EXCLUDE (filename, file_row_number)
FROM read_parquet('archive/*/documents.parquet', filename = true, file_row_number = true, union_by_name = true) AS stored
ANTI JOIN (SELECT name, unnest(withdrawn) AS row_number FROM segments) AS gone
    ON gone.name = parse_path(stored.filename)[-2] AND gone.row_number = stored.file_row_number
ANTI JOIN documents ON documents.id = stored.id;
COMMENT ON VIEW archive IS 'A row is any document, however old, at its latest version. The columns are those of documents.';
