/** `key` may be anybody's text, such as `constructor`. */
export function lookUp(table: Record<string, string>, key: string | undefined): string | undefined {
  return key !== undefined && Object.hasOwn(table, key) ? table[key] : undefined;
}
