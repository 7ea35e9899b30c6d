package codeferry.prelude;

import java.util.concurrent.locks.ReentrantLock;

class CountDownLatch {
    private final ReentrantLock lock = new ReentrantLock();
    private volatile long count;

    CountDownLatch(int count) {
        this.count = count;
    }

    void countDown() {
        lock.lock();
        count = Math.max(count - 1, 0);
        lock.unlock();
    }

    long getCount() {
        return count;
    }

    static boolean awaitFor(CountDownLatch latch, long nanoseconds) throws InterruptedException {
        for (long start = System.nanoTime(); latch.count > 0 && System.nanoTime() - start < nanoseconds;) {
            Thread.sleep(1);
        }
        return latch.count == 0;
    }

    void await() throws InterruptedException {
        while (count > 0) {
            Thread.sleep(1);
        }
    }
}
