use crate::stock::{release, Stock};

pub struct Order {
    pub count: u32,
    pub created_at: u64,
    pub paid: bool,
    pub cancelled: bool,
}

pub fn cancel_order(order: &mut Order, stock: &mut Stock) {
    if order.paid || order.cancelled {
        return;
    }
    order.cancelled = true;
    release(stock, order.count);
}
