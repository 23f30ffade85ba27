//! What the module exports. One buffer carries the request in and the reply out.

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request of so many bytes.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) {
    BUFFER.set(vec![0; length]);
}

/// Where the buffer is now.
#[unsafe(no_mangle)]
extern "C" fn address() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

/// Replaces the request by its reply, and returns the reply's length.
#[unsafe(no_mangle)]
extern "C" fn call() -> usize {
    let reply = crate::reply(&BUFFER.take()).into_bytes();
    let length = reply.len();
    BUFFER.set(reply);
    length
}
