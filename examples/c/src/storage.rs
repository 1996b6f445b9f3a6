//! From C's pointers to Rust's references.

use crate::status::PivotStatus;

/// What a call comes to. Both sides go to C as they are, and the error side lets it use `?`.
pub type Outcome = Result<PivotStatus, PivotStatus>;

/// Opaque bytes that C owns, and what they hold.
pub trait Storage: Sized {
    type State;
    /// Marks storage whose state is valid.
    const READY: u32;
}

#[repr(C)]
struct Marked<T> {
    mark: u32,
    state: T,
}

/// Whether `S` is large and aligned enough.
pub const fn holds_its_state<S: Storage>() -> bool {
    size_of::<Marked<S::State>>() <= size_of::<S>()
        && align_of::<Marked<S::State>>() <= align_of::<S>()
}

/// # Safety
///
/// `storage` is null, or points to an `S` that is not in use elsewhere. `fill` writes every field.
pub unsafe fn init<S: Storage>(storage: *mut S, fill: impl FnOnce(*mut S::State)) -> PivotStatus {
    let marked = storage.cast::<Marked<S::State>>();
    if marked.is_null() {
        return PivotStatus::NullPointer;
    }
    // SAFETY: the caller's promise, and `holds_its_state`.
    unsafe {
        fill(&raw mut (*marked).state);
        (&raw mut (*marked).mark).write(S::READY);
    }
    PivotStatus::Ok
}

/// [`init`] for a state that is small enough to go through the stack. After an error, `storage` is
/// as it was.
///
/// # Safety
///
/// As for `with_state`.
pub unsafe fn init_to<S: Storage>(
    storage: *mut S,
    make: impl FnOnce() -> Result<S::State, PivotStatus>,
) -> PivotStatus {
    // SAFETY: the caller's promise.
    make().map_or_else(|status| status, |made| unsafe { init(storage, |state| state.write(made)) })
}

/// # Safety
///
/// `storage` is null, or points to an `S` that outlives the reference.
pub unsafe fn state<'a, S: Storage>(storage: *const S) -> Result<&'a S::State, PivotStatus> {
    let marked = storage.cast::<Marked<S::State>>();
    if marked.is_null() {
        return Err(PivotStatus::NullPointer);
    }
    // SAFETY: the mark is read through the pointer, and only `init` writes `READY`.
    unsafe {
        if (*marked).mark != S::READY {
            return Err(PivotStatus::NotInitialized);
        }
        Ok(&(*marked).state)
    }
}

/// # Safety
///
/// As for `state`, and `storage` is not in use elsewhere.
pub unsafe fn state_mut<'a, S: Storage>(storage: *mut S) -> Result<&'a mut S::State, PivotStatus> {
    // SAFETY: the caller's promise, and `state` has checked the pointer and the mark.
    unsafe {
        state(storage)?;
        Ok(&mut (*storage.cast::<Marked<S::State>>()).state)
    }
}

/// # Safety
///
/// `storage` is null, or points to an `S` that is not in use elsewhere.
pub unsafe fn with_state<S: Storage>(
    storage: *mut S,
    work: impl FnOnce(&mut S::State) -> Outcome,
) -> PivotStatus {
    // SAFETY: the caller's promise.
    unsafe { state_mut(storage) }.and_then(work).unwrap_or_else(|status| status)
}

/// [`with_state`] for work that cannot fail.
///
/// # Safety
///
/// As for `with_state`.
pub unsafe fn act<S: Storage>(storage: *mut S, work: impl FnOnce(&mut S::State)) -> PivotStatus {
    let work = |state: &mut S::State| {
        work(state);
        Ok(PivotStatus::Ok)
    };
    // SAFETY: the caller's promise.
    unsafe { with_state(storage, work) }
}

/// Writes what `work` gives to `answer`. After any other status, that is as it was.
///
/// # Safety
///
/// As for `with_state`, and `answer` is null or may be written.
pub unsafe fn ask<S: Storage, T>(
    storage: *mut S,
    answer: *mut T,
    work: impl FnOnce(&mut S::State) -> Result<T, PivotStatus>,
) -> PivotStatus {
    if answer.is_null() {
        return PivotStatus::NullPointer;
    }
    // SAFETY: the caller's promise.
    unsafe {
        with_state(storage, |state| {
            answer.write(work(state)?);
            Ok(PivotStatus::Ok)
        })
    }
}

/// # Safety
///
/// `value` is null, or points to a value that outlives the reference.
pub unsafe fn borrow<'a, T>(value: *const T) -> Result<&'a T, PivotStatus> {
    // SAFETY: the caller's promise.
    unsafe { value.as_ref() }.ok_or(PivotStatus::NullPointer)
}

/// # Safety
///
/// `first` is null, or points to `count` values that outlive the slice.
pub unsafe fn slice<'a, T>(first: *const T, count: usize) -> Result<&'a [T], PivotStatus> {
    if first.is_null() {
        return Err(PivotStatus::NullPointer);
    }
    // SAFETY: the caller's promise.
    Ok(unsafe { core::slice::from_raw_parts(first, count) })
}

/// Writes the `source`, which has `length` bytes, if the `capacity` at `bytes` is enough.
///
/// # Safety
///
/// `bytes` is null, or that many may be written.
pub unsafe fn write_bytes(
    bytes: *mut u8,
    capacity: usize,
    length: usize,
    source: impl Iterator<Item = u8>,
) -> Outcome {
    if bytes.is_null() {
        return Err(PivotStatus::NullPointer);
    } else if capacity < length {
        return Err(PivotStatus::TooFewBytes);
    }
    // SAFETY: the caller's promise.
    (0..length).zip(source).for_each(|(at, byte)| unsafe { bytes.add(at).write(byte) });
    Ok(PivotStatus::Ok)
}
