import { useRef } from "preact/hooks";

/** For requests that come faster than Python answers: while one is on its way, only the latest waits. */
export function useLatest<Value>(send: (value: Value) => Promise<unknown>): (value: Value) => void {
  const queue = useRef<{ busy: boolean; waiting: Value[] }>({ busy: false, waiting: [] }).current;
  return async (value) => {
    queue.waiting = [value];
    if (queue.busy) return;
    queue.busy = true;
    while (queue.waiting.length) await send(queue.waiting.pop() as Value);
    queue.busy = false;
  };
}
