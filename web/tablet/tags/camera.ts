import { prepareZXingModule } from 'zxing-wasm/reader';
import wasmUrl from 'zxing-wasm/reader/zxing_reader.wasm?url';
import { readCodes } from './read-codes.ts';

const BETWEEN_FRAMES_MS = 150;

// By default the library would fetch its WebAssembly from another origin.
prepareZXingModule({ overrides: { locateFile: () => wasmUrl } });

async function codesInFrame(video: HTMLVideoElement): Promise<string[]> {
  const { videoWidth: width, videoHeight: height } = video;
  const pen = width > 0 && new OffscreenCanvas(width, height).getContext('2d');
  if (!pen) return [];
  pen.drawImage(video, 0, 0);
  return readCodes(pen.getImageData(0, 0, width, height));
}

/** Shows the rear camera and yields the codes that it sees, until told to stop. */
export async function* watchCamera(
  video: HTMLVideoElement,
  stop: AbortSignal,
): AsyncGenerator<string[]> {
  const stream = await navigator.mediaDevices.getUserMedia({
    // The usual 640 pixels are too few for the bars of a long code.
    video: { facingMode: 'environment', width: { ideal: 1280 } },
  });
  try {
    video.srcObject = stream;
    let before: string[] = [];
    while (!stop.aborted) {
      const now = await codesInFrame(video);
      // A label that is still coming into view can be misread, but hardly twice alike.
      const codes = now.filter((code) => before.includes(code));
      if (now.length > 0) before = now;
      if (codes.length > 0 && !stop.aborted) yield codes;
      await new Promise((wake) => setTimeout(wake, BETWEEN_FRAMES_MS));
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}
