//! The lines of text that the vacuum obeys.

use heapless::Vec;
use pivot_planner::Point;

pub(crate) const HELP: &str = "\
explore           map the home, and come back. Shut the door to any stairs\r
sweep             sweep all of it, and go home\r
continue          sweep what is left\r
home              go to the dock\r
teach             take where it stands for its dock\r
go X Y            go to a point, in millimetres\r
zone X Y X Y      keep out of the box with these corners\r
clear             remove all zones\r
halt, resume      pause the order, and go on\r
cancel            drop the order\r
forget            drop the map\r
status            say where it is, and what its sensors read\r
wheels L R        turn the wheels at these mm/s for a second, with no checks";

/// No number of an order is farther from 0, which is a kilometre.
const LARGEST: u32 = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Explore,
    Sweep,
    Continue,
    Home,
    Teach,
    Go(Point),
    Zone([Point; 4]),
    Clear,
    Halt,
    Resume,
    Cancel,
    Forget,
    Status,
    Wheels(i32, i32),
    Help,
}

/// Gathers a line from the console's bytes.
#[derive(Default)]
pub(crate) struct Line {
    bytes: Vec<u8, 64>,
    is_too_long: bool,
}

impl Line {
    /// Takes a `key`, and at the end of a line gives its order, or why it is none.
    pub(crate) fn push(&mut self, key: u8) -> Option<Result<Order, &'static str>> {
        const BACKSPACE: u8 = 0x08;
        const DELETE: u8 = 0x7F;
        match key {
            b'\r' | b'\n' => return core::mem::take(self).finish(),
            BACKSPACE | DELETE => _ = self.bytes.pop(),
            _ => self.is_too_long |= self.bytes.push(key.to_ascii_lowercase()).is_err(),
        }
        None
    }

    fn finish(self) -> Option<Result<Order, &'static str>> {
        match str::from_utf8(&self.bytes).map(str::trim) {
            _ if self.is_too_long => Some(Err("a line may have 64 characters")),
            Ok("") => None,
            Ok(line) => Some(parse(line)),
            Err(_) => Some(Err("that is not text: the port runs at 115,200 baud")),
        }
    }
}

fn parse(line: &str) -> Result<Order, &'static str> {
    let mut words = line.split([' ', '\t', ',']).filter(|it| !it.is_empty());
    let (name, mut numbers) = (words.next().unwrap_or(""), Vec::<i32, 32>::new());
    for word in words {
        let number = word.parse().ok().filter(|it: &i32| it.unsigned_abs() <= LARGEST);
        _ = numbers.push(number.ok_or("only whole numbers up to 1000000 may follow an order")?);
    }
    Ok(match (name, &numbers[..]) {
        ("explore", []) => Order::Explore,
        ("sweep", []) => Order::Sweep,
        ("continue", []) => Order::Continue,
        ("home", []) => Order::Home,
        ("teach", []) => Order::Teach,
        ("go", &[x, y]) => Order::Go(Point::new(x, y)),
        ("zone", &[a, b, c, d]) => {
            Order::Zone([(a, b), (c, b), (c, d), (a, d)].map(|(x, y)| Point::new(x, y)))
        }
        ("clear", []) => Order::Clear,
        ("halt", []) => Order::Halt,
        ("resume", []) => Order::Resume,
        ("cancel", []) => Order::Cancel,
        ("forget", []) => Order::Forget,
        ("status", []) => Order::Status,
        ("wheels", &[left, right]) => Order::Wheels(left, right),
        ("help", []) => Order::Help,
        _ => return Err("that is no order, or has the wrong count of numbers: try help"),
    })
}
