//! Rows as the bytes of a CSV file.

pub(crate) fn csv_records<Fields: IntoIterator<Item: AsRef<[u8]>>>(
    records: impl Iterator<Item = Fields>,
) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    // Writing to memory cannot fail.
    records.for_each(|fields| drop(writer.write_record(fields)));
    writer.into_inner().unwrap_or_default()
}
