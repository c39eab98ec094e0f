- id: touba-check
  name: touba-ls check
  description: Check the Touba sources. A change can break a file that imports it, so all are checked.
  entry: touba-ls check
  language: golang
  files: (\.tb|(^|/)touba\.[a-z.]+\.json)$
  pass_filenames: false
- id: touba-fmt
  name: touba-ls fmt
  description: Format the changed Touba sources.
  entry: touba-ls fmt
  language: golang
  files: \.tb$
