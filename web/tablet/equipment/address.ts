/** A machine's page. The drafts of its forms are named after it too. */
export function equipmentAddress(id: string): string {
  return `/equipment/${id}`;
}
