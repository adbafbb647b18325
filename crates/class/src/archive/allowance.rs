//! How much a submission, or a whole class, may hold.

/// What may still be unpacked.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    bytes: u64,
    files: u64,
    folders: u64,
    /// A tar has to be read through, with its headers and all that is left out.
    pub(super) tar_bytes: u64,
    whole: (u64, u64),
    /// Whether the archive holds the work of many, so that no one member may spoil it.
    pub(super) is_shared: bool,
}

impl Allowance {
    pub const SUBMISSION: Self = Self::of(500 << 20, 10_000);
    pub const CLASS: Self = Self { is_shared: true, ..Self::of(10_000 << 20, 500_000) };

    pub const fn of(bytes: u64, files: u64) -> Self {
        let tar_bytes = 2 * bytes + 2048 * files;
        Self { bytes, files, folders: files, tar_bytes, whole: (bytes, files), is_shared: false }
    }

    /// Takes out one file of this length.
    pub(crate) fn spend(&mut self, length: u64) -> Result<(), String> {
        let (bytes, files) = self.whole;
        let too_large = || format!("it is over the limit of {} MB", bytes >> 20);
        let too_many = || format!("it is over the limit of {files} files");
        self.bytes = self.bytes.checked_sub(length).ok_or_else(too_large)?;
        self.files = self.files.checked_sub(1).ok_or_else(too_many)?;
        Ok(())
    }

    pub(super) fn spend_folder(&mut self) -> Result<(), String> {
        let too_many = || format!("it is over the limit of {} folders", self.whole.1);
        self.folders = self.folders.checked_sub(1).ok_or_else(too_many)?;
        Ok(())
    }
}
