interface MapConstructor {
  /** No group is empty, which the standard type does not say. */
  groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item, index: number) => Key): Map<Key, [Item, ...Item[]]>;
}
