export function formatCount(count: number): string {
  return count.toLocaleString('en-GB');
}

/** For example: "1 supplier", "1,200 suppliers" */
export function countOf(count: number, one: string, several = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : several}`;
}
