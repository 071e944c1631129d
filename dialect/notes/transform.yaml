ops:
  - names: [transform.named_sequence]
    syntax: |-
      (either(`private` | `public` | `nested`))? $sym_name
      `(` list(either(%argument `:` type($argument) | type($argument)) attr-dict) `)`
      (`->` either(`(` list(type($result) attr-dict) `)` | type($result)))?
      attr-dict-with-keyword ($body)?
    snippet: |-
      transform.named_sequence @${1:__transform_main}(${2:%root}: !transform.any_op {transform.readonly}) {
        $0
        transform.yield
      }
    example: |-
      transform.named_sequence @tidy(%target: !transform.any_op {transform.readonly}) {
        transform.apply_cse to %target : !transform.any_op
        transform.yield
      }

  - names: [transform.sequence]
    syntax: |-
      ($root (`,` $extra_bindings)? `:` either(`(` list(type($operand)) `)` | list(type($operand))))?
      (`->` type($results))? `failures` `(` $failure_propagation_mode `)` attr-dict-with-keyword $body
    snippet: |-
      transform.sequence failures(${1|propagate,suppress|}) {
      ^bb0(${2:%root}: !transform.any_op):
        $0
      }
    example: |-
      transform.sequence %function : !transform.any_op failures(suppress) {
      ^bb0(%target: !transform.any_op):
        transform.apply_dce to %target : !transform.any_op
      }

  - names: [transform.foreach_match]
    syntax: |-
      oilist(`restrict_root` | `flatten_results`) `in` $root (`,` $forwarded_inputs)?
      list(@matcher `->` @action) attr-dict `:` functional-type($root, $updated)
    snippet: |-
      transform.foreach_match in ${1:%root} @${2:matcher} -> @${3:action}
        : (!transform.any_op) -> !transform.any_op
    example: |-
      %updated = transform.foreach_match in %root @is_loop -> @unroll
          : (!transform.any_op) -> !transform.any_op

  - names: [transform.structured.tile_using_forall]
    syntax: |-
      $target
      oilist(`num_threads`
          either(`*` `(` $packed_num_threads `)` | custom<DynamicIndexList>($num_threads, $static_num_threads))
        | `tile_sizes`
          either(`*` `(` $packed_tile_sizes `)` | custom<DynamicIndexList>($tile_sizes, $static_tile_sizes)))
      (`(` `mapping` `=` $mapping `)`)? attr-dict `:` functional-type($target, $tiled_op)
    snippet: |-
      transform.structured.tile_using_forall ${1:%target} ${2|tile_sizes,num_threads|} [${3:8, 8}]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    example: |-
      %tiled, %loop = transform.structured.tile_using_forall %matmul
          tile_sizes [64, 32] (mapping = [#gpu.block<y>, #gpu.block<x>])
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)

  - names: [transform.structured.match]
    example: |-
      %found = transform.structured.match ops{["linalg.matmul"]} in %root
          : (!transform.any_op) -> !transform.any_op

  - names: [transform.structured.tile_using_for]
    example: |-
      %tiled, %loop = transform.structured.tile_using_for %matmul tile_sizes [8]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)

  - names: [transform.apply_patterns]
    example: |-
      transform.apply_patterns to %function {
        transform.apply_patterns.canonicalization
      } : !transform.any_op

  - names: [transform.yield]
    example: |-
      transform.yield %found : !transform.any_op

changes:
  - name: transform.structured.tile
    heirs: [transform.structured.tile_using_for]
    advice: 'Its sizes follow ''tile_sizes''.'

  - name: transform.structured.tile_to_forall_op
    heirs: [transform.structured.tile_using_forall]
    advice: 'It returns the tiled op first.'

  - name: transform.structured.masked_vectorize
    heirs: [transform.structured.vectorize]
    advice: 'It keeps its ''vector_sizes''.'
