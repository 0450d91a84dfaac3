package judge.driver;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;

/** Adds up the time of the main thread and the collector. judge itself measures other threads. */
final class Stopwatch {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final List<GarbageCollectorMXBean> COLLECTORS = ManagementFactory.getGarbageCollectorMXBeans();

    private final boolean isOn;
    long cpu;
    long wall;

    static long cpuTime() {
        long total = THREADS.getCurrentThreadCpuTime();
        for (GarbageCollectorMXBean collector : COLLECTORS) {
            total += collector.getCollectionTime() * 1_000_000;
        }
        return total;
    }

    Stopwatch(boolean isOn) {
        this.isOn = isOn;
    }

    void start() {
        if (isOn) {
            wall -= System.nanoTime();
            cpu -= cpuTime();
        }
    }

    void stop() {
        if (isOn) {
            cpu += cpuTime();
            wall += System.nanoTime();
        }
    }
}
