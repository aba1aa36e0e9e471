import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader';
import wasmUrl from 'zxing-wasm/reader/zxing_reader.wasm?url';

const BETWEEN_FRAMES_MS = 150;

// By default the library would fetch its WebAssembly from another origin.
prepareZXingModule({ overrides: { locateFile: () => wasmUrl } });

async function codesInFrame(video: HTMLVideoElement): Promise<string[]> {
  const { videoWidth: width, videoHeight: height } = video;
  const pen = width > 0 && new OffscreenCanvas(width, height).getContext('2d');
  if (!pen) return [];
  pen.drawImage(video, 0, 0);
  const codes = await readBarcodes(pen.getImageData(0, 0, width, height), { formats: ['QRCode'] });
  return codes.map(({ text }) => text);
}

/** Shows the rear camera and yields the QR codes in each frame that has any, until told to stop. */
export async function* watchCamera(
  video: HTMLVideoElement,
  stop: AbortSignal,
): AsyncGenerator<string[]> {
  const stream = await navigator.mediaDevices.getUserMedia({
    video: { facingMode: 'environment' },
  });
  try {
    video.srcObject = stream;
    while (!stop.aborted) {
      const codes = await codesInFrame(video);
      if (codes.length > 0 && !stop.aborted) yield codes;
      await new Promise((wake) => setTimeout(wake, BETWEEN_FRAMES_MS));
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}
