// Streamlit turns a file over the limit away in the browser, and never tells Python.

export default function ({ data, setTriggerValue }) {
  const report = ({ target, dataTransfer }) => {
    if (!target.closest?.(`.st-key-${data.uploader}`)) return;
    const files = [...((dataTransfer ?? target).files ?? [])].filter(({ size }) => size > data.limit);
    if (files.length) setTriggerValue("files", files.map(({ name, size }) => [name, size]));
  };
  // One listener a page, even though this runs again for each new uploader.
  window.graphmindUploads?.abort();
  const { signal } = (window.graphmindUploads = new AbortController());
  for (const type of ["change", "drop"]) addEventListener(type, report, { capture: true, signal });
}
