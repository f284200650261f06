import { ask, start } from "./engine";

Object.assign(self, {
  reportProgress: (report: string): void => postMessage({ progress: JSON.parse(report) }),
});

onmessage = ({ data }: MessageEvent<WebAssembly.Module | object>): void => {
  try {
    if (data instanceof WebAssembly.Module) start(data);
    else postMessage({ done: ask({ think: data }) });
  } catch (problem) {
    postMessage({ failure: String(problem) });
  }
};
