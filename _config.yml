title: Auditing Gender Bias in Language Models
author: the biasbook contributors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [_build, .venv, runs, notebooks, src, tests]

# papermill executes the chapters (`biasbook build`); Jupyter Book only renders them.
execute:
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

sphinx:
  extra_extensions: [biasbook.publishing.maths, biasbook.publishing.listing]
  config:
    html_math_renderer: mathml
    html_static_path: [book/_static]
    html_css_files: [outputs.css, book.css]
    myst_heading_anchors: 2
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    nb_output_stderr: remove
    suppress_warnings: [config.cache]
