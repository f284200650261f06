import { messageOf } from "../dom";
import { ask, start } from "./engine";

type Message = WebAssembly.Module | { request: object; file?: Uint8Array };

onmessage = ({ data }: MessageEvent<Message>): void => {
  if (data instanceof WebAssembly.Module) return start(data);
  try {
    postMessage({ answer: ask(data.request, data.file) });
  } catch (problem) {
    postMessage({ failure: messageOf(problem) });
  }
};
