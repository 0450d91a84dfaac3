// What LeetCode supplies to JavaScript: the node types, and the queues of datastructures-js.
// This script's value is a function that makes them, so that they belong to the solution's context.
// Up to version 4 a min or max queue hands out {element, priority}; `wrapsElements` asks for that.
(/** @param {boolean} wrapsElements */ (wrapsElements) => {
  class ListNode {
    /** @param {any} next */
    constructor(val = 0, next = null) {
      this.val = val;
      this.next = next;
    }
  }

  class TreeNode {
    /**
     * @param {any} left
     * @param {any} right
     */
    constructor(val = 0, left = null, right = null) {
      this.val = val;
      this.left = left;
      this.right = right;
    }
  }

  class Deque {
    /** @type {Map<number, any>} */
    #items = new Map();
    #first = 0;
    /** @param {any[]} items */
    constructor(items = []) {
      for (const item of items) this.pushBack(item);
    }
    /** @param {any} item */
    pushBack(item) {
      this.#items.set(this.#first + this.size(), item);
      return this;
    }
    /** @param {any} item */
    pushFront(item) {
      this.#items.set(--this.#first, item);
      return this;
    }
    popFront() {
      const item = this.front();
      if (this.#items.delete(this.#first)) this.#first++;
      return item;
    }
    popBack() {
      const item = this.back();
      this.#items.delete(this.#first + this.size() - 1);
      return item;
    }
    front() {
      return this.#items.get(this.#first) ?? null;
    }
    back() {
      return this.#items.get(this.#first + this.size() - 1) ?? null;
    }
    size() {
      return this.#items.size;
    }
    isEmpty() {
      return this.size() === 0;
    }
    clear() {
      this.#items.clear();
    }
    toArray() {
      return Array.from({ length: this.size() }, (_, index) => this.#items.get(this.#first + index));
    }
  }

  class Queue extends Deque {
    enqueue = this.pushBack;
    push = this.pushBack;
    dequeue = this.popFront;
    pop = this.popFront;
  }

  class PriorityQueue {
    /** @type {any[]} */
    #heap = [];
    /** @type {(a: any, b: any) => number} */
    #compare;
    /**
     * @param {any} compare a comparison, or {compare}
     * @param {any[]} items
     */
    constructor(compare, items = []) {
      this.#compare = compare.compare ?? compare;
      for (const item of items) this.push(item);
    }
    /** @param {any} item */
    enqueue(item) {
      const heap = this.#heap;
      let place = heap.length;
      for (let parent; place > 0 && this.#compare(heap[(parent = (place - 1) >> 1)], item) > 0; place = parent) {
        heap[place] = heap[parent];
      }
      heap[place] = item;
      return this;
    }
    dequeue() {
      const heap = this.#heap;
      const first = this.front();
      const item = heap.pop();
      let place = 0;
      for (let child; (child = 2 * place + 1) < heap.length; place = child) {
        if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
        if (!(this.#compare(item, heap[child]) > 0)) break;
        heap[place] = heap[child];
      }
      if (heap.length) heap[place] = item;
      return first;
    }
    /** @param {any} item */
    push(item) {
      return this.enqueue(item);
    }
    pop() {
      return this.dequeue();
    }
    front() {
      return this.#heap[0] ?? null;
    }
    back() {
      return this.toArray().at(-1) ?? null;
    }
    size() {
      return this.#heap.length;
    }
    isEmpty() {
      return this.size() === 0;
    }
    clear() {
      this.#heap = [];
    }
    toArray() {
      return [...this.#heap].sort(this.#compare);
    }
  }

  /** @param {number} sign */
  const orderedQueue = (sign) =>
    class extends PriorityQueue {
      #priorityOf;
      #wraps;
      /** @param {any} options the priority of an element, {priority} or {compare} */
      constructor(options) {
        const own = typeof options === "function" ? options : (options?.priority ?? ((/** @type {any} */ item) => item));
        const wraps = wrapsElements && !options?.compare;
        const key = wraps ? (/** @type {any} */ item) => item.priority : own;
        super(options?.compare ?? ((/** @type {any} */ a, /** @type {any} */ b) => sign * (+(key(a) > key(b)) - +(key(a) < key(b)))));
        this.#priorityOf = own;
        this.#wraps = wraps;
      }
      /**
       * @param {any} element
       * @param {any} [priority]
       */
      enqueue(element, priority) {
        return super.enqueue(this.#wraps ? { element, priority: priority ?? this.#priorityOf(element) } : element);
      }
    };

  return { ListNode, TreeNode, Deque, Queue, PriorityQueue, MinPriorityQueue: orderedQueue(1), MaxPriorityQueue: orderedQueue(-1) };
});
