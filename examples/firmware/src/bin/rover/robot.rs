//! All the use of this crate: a task that senses, one that drives, one that thinks, and the orders.

use core::cell::RefCell;

use drivers::{CommandTimeout, ld06};
use embassy_executor::{Spawner, task};
use embassy_futures::yield_now;
use embassy_sync::blocking_mutex::ThreadModeMutex;
use embassy_time::{Duration, Instant, Timer};
use embedded_io_async::Read;
use pivot_planner::{Locator, LocatorStatus, Navigator, Odometer, Place, Status, Target};

use crate::map::{COLS, MAP, ROWS};
use crate::{CHASSIS, LIDAR, hardware, wheels};

/// The time between two commands, which leaves as much again for the other tasks to delay one.
const TICK: Duration = Duration::from_millis(CommandTimeout::MILLISECONDS as u64 / 2);

/// A lost robot stands still for at most this long while the locator searches the map.
const LONGEST_SEARCH: Duration = Duration::from_secs(30);

/// The tasks never interrupt each other, so these locks leave the interrupts on.
type Shared<T> = ThreadModeMutex<RefCell<T>>;

static NAVIGATOR: Shared<Navigator<ROWS, COLS>> = Shared::new(RefCell::new(Navigator::new()));
static LOCATOR: Shared<Locator> = Shared::new(RefCell::new(Locator::new()));
static ODOMETER: Shared<Odometer> =
    Shared::new(RefCell::new(Odometer::new(&CHASSIS, hardware::COUNTS_PER_METRE)));

fn with<T, R>(shared: &Shared<T>, act: impl FnOnce(&mut T) -> R) -> R {
    shared.lock(|cell| act(&mut cell.borrow_mut()))
}

fn odometry() -> Place {
    let (left, right) = hardware::encoders();
    with(&ODOMETER, |odometer| odometer.update(left, right))
}

/// Takes one order at a time. To cancel an order, drop its future, as `select` and `with_timeout`
/// do: the robot brakes at the next tick.
pub struct Robot(());

impl Robot {
    /// Starts the hardware and the tasks. The robot does not know where it is.
    pub fn start(spawner: Spawner) -> Self {
        spawner.spawn(sense(hardware::start(spawner)).expect("there is one robot"));
        spawner.spawn(drive().expect("there is one robot"));
        spawner.spawn(think().expect("there is one robot"));
        Self(())
    }

    /// Tells it where it is, such as on its dock, which spares it the search.
    pub fn start_at(&mut self, place: Place) {
        with(&LOCATOR, |locator| locator.start_at(place, odometry()));
    }

    /// Waits for the locator to search the map, and looks around if that does not settle it.
    /// If the robot is still lost afterward, its next order waits, and then fails with that cause.
    pub async fn find_itself(&mut self) {
        let deadline = Instant::now() + LONGEST_SEARCH;
        loop {
            match with(&LOCATOR, |locator| locator.status()) {
                LocatorStatus::Found => return,
                LocatorStatus::Blind | LocatorStatus::Searching if Instant::now() < deadline => {
                    Timer::after(TICK).await;
                }
                _ => break,
            }
        }
        self.carry_out(Navigator::look_around).await;
    }

    /// Drives to `target`, and gives `Arrived` or `Failed`.
    pub async fn go_to(&mut self, target: Target) -> Status {
        self.carry_out(|navigator| navigator.go_to(target)).await
    }

    async fn carry_out(&mut self, order: impl FnOnce(&mut Navigator<ROWS, COLS>)) -> Status {
        let _guard = CancelOnDrop;
        with(&NAVIGATOR, order);
        loop {
            Timer::after(TICK).await;
            let status = with(&NAVIGATOR, |navigator| navigator.status());
            if status.is_over() {
                return status;
            }
        }
    }
}

struct CancelOnDrop;

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        with(&NAVIGATOR, Navigator::cancel);
    }
}

#[task]
async fn sense(mut uart: hardware::Uart) {
    let (mut reader, mut bytes) = (ld06::Reader::new(), [0; ld06::PACKET]);
    loop {
        let count = Read::read(&mut uart, &mut bytes).await.unwrap_or(0);
        if count == 0 {
            // An overrun costs a packet or two. If no more come, the navigator stops the robot.
            defmt::warn!("the lidar's UART has lost bytes");
            Timer::after_millis(1).await;
        }
        for rays in bytes.iter().take(count).filter_map(|&byte| reader.push(byte)) {
            let odometry = odometry();
            with(&LOCATOR, |locator| locator.see(&LIDAR, odometry, &rays));
            with(&NAVIGATOR, |navigator| navigator.see(&MAP, &CHASSIS, odometry, &rays));
        }
    }
}

#[task]
async fn drive() {
    let mut logged = None;
    loop {
        let (now, odometry) = (Instant::now(), odometry());
        let (place, finding) =
            with(&LOCATOR, |locator| (locator.locate(&MAP, odometry), locator.status()));
        let command = with(&NAVIGATOR, |navigator| {
            navigator.tick(&MAP, &CHASSIS, now.as_millis() as u32, odometry, place)
        });
        wheels::obey(command);

        let news = Some((finding, command.status));
        if news != logged {
            defmt::info!("{} ms: {}, {} at {}", now.as_millis(), command.status, finding, place);
            logged = news;
        }
        Timer::at(now + TICK).await;
    }
}

/// Spends idle time on the searches, and lets the other tasks in after each slice.
#[task]
async fn think() {
    loop {
        let has_more = with(&LOCATOR, |locator| locator.think(&MAP))
            || with(&NAVIGATOR, |navigator| navigator.think(&MAP, &CHASSIS));
        if has_more { yield_now().await } else { Timer::after_millis(10).await }
    }
}
