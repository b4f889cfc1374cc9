//! Turns objectives, roles and orders into one [`Duty`]: what a bot owes its side just now.

mod choice;
mod duty;
mod order;

pub use choice::choose_duty;
pub use duty::{Conduct, Duty};
pub use order::ActiveOrder;
