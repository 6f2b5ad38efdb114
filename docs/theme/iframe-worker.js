// The search runs in a Web Worker, which browsers refuse to a page opened from disk. There, a
// hidden frame stands in for it. Zensical would load a script from the net for this, unless
// given one with this file's name.
if (location.protocol === "file:") {
  window.Worker = class {
    constructor(url) {
      this.frame = document.createElement("iframe");
      this.frame.hidden = true;
      document.body.append(this.frame);
      const scope = this.frame.contentWindow;
      this.ready = new Promise((resolve) => {
        const script = scope.document.createElement("script");
        script.src = new URL(url, location.href);
        script.onload = () => resolve(scope);
        scope.postMessage = (data) => this.onmessage?.({ data: structuredClone(data) });
        scope.document.head.append(script);
      });
    }

    postMessage(data) {
      this.ready.then((scope) => scope.onmessage({ data: scope.structuredClone(data) }));
    }

    terminate() {
      this.frame.remove();
    }
  };
}
