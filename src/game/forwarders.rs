// FORWARDER: the whole file.
#![allow(dead_code)]
use super::*;
impl Game {
    pub(crate) fn play_out(&mut self, policy: Policy, key: u64) {
        self.playout_with_key(policy, key)
    }
}
impl<T: Territory> State<T> {
    #[inline(always)]
    pub(crate) fn finish(&mut self, cx: Context, policy: Policy, key: u64) {
        self.playout(cx, policy, key)
    }
    #[inline(always)]
    pub(crate) fn outlook(&self, cx: Context, step: Step) -> policy::MovePreview {
        self.preview(cx, step)
    }
}
