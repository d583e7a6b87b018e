title: Classification by Maximum Likelihood
author: ""
copyright: ""
logo: book/logo.svg

# Only the pages in _toc.yml are built. These folders are not even searched.
exclude_patterns: [".*", "**/node_modules", src, tests]

execute:
  # coursekit.site runs the notebooks: unlike Jupyter Book's cache, it notices edits to source and data.
  execute_notebooks: "off"
  stderr_output: warn # only Python warnings get this far: see coursekit/publish/running.py

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath, html_image]

html:
  favicon: book/logo.svg

latex:
  use_jupyterbook_latex: false

sphinx:
  config:
    # Replaces Jupyter Book's list, most of which adds scripts to every page.
    extensions:
      - jupyter_book
      - myst_nb
      - sphinx_comments # Jupyter Book sets its options, so it must be loaded
      - sphinx_design # its styles go only to the pages that use it
      - sphinx_external_toc
      - sphinx_proof
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - coursekit.site
    coursekit_packages: [logitlab]
    coursekit_accent: "" # such as "#00695c"; empty for the course's violet

    language: en
    html_theme: coursekit
    html_theme_options: {}
    html_math_renderer: coursekit
    html_additional_pages: {index: front.html}
    html_copy_source: false
    html_use_index: false
    html_domain_indices: false
    html_permalinks_icon: "#"
    numfig_format: {figure: "Picture %s"} # live figures are numbered apart
    html_secnumber_suffix: " "
    myst_heading_anchors: 3
    nb_code_prompt_show: Show the code
    nb_render_markdown_format: myst

    autodoc_member_order: bysource
    autodoc_typehints: none
    napoleon_use_ivar: true
    toc_object_entries: false
