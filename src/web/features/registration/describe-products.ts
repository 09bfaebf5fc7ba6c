export function describeProducts(software: { productName: string; version: string }[]): string {
  return software.map(({ productName, version }) => `${productName} ${version}`).join(', ');
}
