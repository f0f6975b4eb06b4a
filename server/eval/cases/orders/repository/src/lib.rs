pub mod order;
pub mod stock;
