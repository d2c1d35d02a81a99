package facesticker;

/**
 * A native object that several threads may use at once. Each call holds it in a try block, and it
 * is destroyed when it has been disposed and the last of those blocks has ended.
 */
final class Handle implements AutoCloseable {
  /** Android has java.util.function only from API 24. */
  interface Destructor {
    void destroy(long pointer);
  }

  final long pointer;
  private final String name;
  private final Destructor destructor;
  private int users = 1;
  private boolean disposed;

  Handle(long pointer, String name, Destructor destructor) {
    this.pointer = pointer;
    this.name = name;
    this.destructor = destructor;
  }

  synchronized Handle use() {
    if (disposed) {
      throw new IllegalStateException("the " + name + " is closed");
    }
    users++;
    return this;
  }

  /** Ends a use. */
  @Override
  public synchronized void close() {
    if (--users == 0) {
      destructor.destroy(pointer);
    }
  }

  synchronized void dispose() {
    if (!disposed) {
      disposed = true;
      close();
    }
  }
}
