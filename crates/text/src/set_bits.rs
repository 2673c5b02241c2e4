//! Lets borsh carry an `EnumSet`, as its bits.

use std::io::{Read, Result, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use enumset::{EnumSet, EnumSetType};

pub(crate) fn write<T: EnumSetType>(set: &EnumSet<T>, out: &mut impl Write) -> Result<()> {
    set.as_u64().serialize(out)
}

pub(crate) fn read<T: EnumSetType>(from: &mut impl Read) -> Result<EnumSet<T>> {
    u64::deserialize_reader(from).map(EnumSet::from_u64_truncated)
}
