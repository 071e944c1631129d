import { availableParallelism } from "node:os";

/** Does the work for each item, in order and a few at a time. Once cancelled, it starts no more. */
export async function inParallel<Item>(
  items: Item[],
  token: { isCancellationRequested: boolean },
  work: (item: Item) => Promise<void>,
  width = availableParallelism(),
): Promise<void> {
  // All the loops draw from this one iterator.
  const waiting = items.values();
  const loop = async () => {
    for (const item of waiting) {
      if (token.isCancellationRequested) return;
      await work(item);
    }
  };
  await Promise.all(Array.from({ length: width }, loop));
}
