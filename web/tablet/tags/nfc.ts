// Web NFC, which only Chrome on Android has, and TypeScript's types lack.
interface NdefRecord {
  recordType: string;
  encoding?: string | null;
  data?: DataView | null;
}

interface NdefReading extends Event {
  serialNumber: string;
  message: { records: NdefRecord[] };
}

interface NdefReader extends EventTarget {
  scan(options: { signal: AbortSignal }): Promise<void>;
}

/** The serial number comes first, to be attached, since a maker's tags may all say the same. */
function codesOn({ serialNumber, message }: NdefReading): string[] {
  const texts = message.records.flatMap(({ recordType, encoding, data }) =>
    data && ['text', 'url', 'absolute-url'].includes(recordType)
      ? new TextDecoder(encoding ?? 'utf-8').decode(data)
      : [],
  );
  return [serialNumber.replaceAll(':', '').toUpperCase(), ...texts].filter(Boolean);
}

/**
 * Passes on the codes of each NFC tag until told to stop, and tells whether it can. The browser asks
 * for permission once, and only just after a tap.
 */
export async function watchNfc(
  onCodes: (codes: string[]) => void,
  signal: AbortSignal,
): Promise<boolean> {
  const { NDEFReader } = globalThis as { NDEFReader?: new () => NdefReader };
  if (!NDEFReader) return false;
  const reader = new NDEFReader();
  reader.addEventListener('reading', (event) => onCodes(codesOn(event as NdefReading)), { signal });
  return reader.scan({ signal }).then(
    () => true,
    () => false,
  );
}

export async function isNfcAllowed(): Promise<boolean> {
  if (!('NDEFReader' in globalThis)) return false;
  const asked = navigator.permissions.query({ name: 'nfc' as PermissionName });
  return (await asked.catch(() => undefined))?.state === 'granted';
}
