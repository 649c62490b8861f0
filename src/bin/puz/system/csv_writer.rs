//! Encodes rows as CSV.

/// Returns the bytes of a CSV file with these records, which may differ in length.
pub(crate) fn encode_csv<Fields: IntoIterator<Item: AsRef<[u8]>>>(
    records: impl Iterator<Item = Fields>,
) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for fields in records {
        // Writing to memory cannot fail.
        let _ = writer.write_record(fields);
    }
    writer.into_inner().unwrap_or_default()
}
