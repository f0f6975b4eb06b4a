pub struct Stock {
    pub available: u32,
}

pub fn reserve(stock: &mut Stock, count: u32) -> bool {
    if stock.available < count {
        return false;
    }
    stock.available -= count;
    true
}

pub fn release(stock: &mut Stock, count: u32) {
    stock.available += count;
}
