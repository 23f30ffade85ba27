//! What the module exports and imports. One buffer carries the request in and the reply out.

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Calls out to the worker's script, without which WebKit could not terminate the worker.
#[cfg(target_family = "wasm")]
fn check_in_now_and_then() {
    #[link(wasm_import_module = "worker")]
    unsafe extern "C" {
        safe fn check_in();
    }
    /// A call costs about as much as a game between the quickest agents.
    const POLLS_PER_CALL: u32 = 128;
    thread_local!(static POLLS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    POLLS.set((POLLS.get() + 1) % POLLS_PER_CALL);
    if POLLS.get() == 0 {
        check_in();
    }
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
    #[cfg(target_family = "wasm")]
    digit_kings::on_poll(check_in_now_and_then);
    let reply = crate::reply(&BUFFER.take()).into_bytes();
    let length = reply.len();
    BUFFER.set(reply);
    length
}
