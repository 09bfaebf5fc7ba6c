interface ListedSet {
  createdBy: string | null;
  madeByToken: boolean;
  downloadedAt: string | null;
}

export function isMadeBy({ createdBy, madeByToken }: ListedSet, userId: string | undefined): boolean {
  return createdBy === userId && !madeByToken;
}

/** A person must download its own set before it creates another. */
export function blocksNewSet(set: ListedSet, userId: string | undefined): boolean {
  return isMadeBy(set, userId) && !set.downloadedAt;
}
